"""The SQL for players, games and boards. Each public function is one use case."""
