"""The first schema."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "builds",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_builds"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "definitions",
        sa.Column("build_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("word", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("definition", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("build_id", "word", name="pk_definitions"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "draws",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("settings", sa.JSON(), nullable=False),
        sa.Column("steps", sa.JSON(), nullable=False),
        sa.Column("touched_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_draws"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "formats",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("mode", sa.Text(), nullable=False),
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("size", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Integer(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_formats"),
        sa.UniqueConstraint(
            "mode", "version_id", "size", "seconds", name="uq_formats_mode_version_id_size_seconds"
        ),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "players",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text()),
        sa.Column("name_key", sa.Text()),
        sa.Column("pin_hash", sa.Text()),
        sa.Column("preferences", sa.JSON(), nullable=False),
        sa.Column("guest_until", sa.Double()),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sa.UniqueConstraint("name_key", name="uq_players_name_key"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_players_guest_until", "players", ["guest_until"])
    op.create_table(
        "settings",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("name", name="pk_settings"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "throttles",
        sa.Column("key", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("blocked_until", sa.Double(), nullable=False),
        sa.Column("forget_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("key", name="pk_throttles"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_throttles_forget_at", "throttles", ["forget_at"])
    op.create_table(
        "versions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("tile_set", sa.JSON(), nullable=False),
        sa.Column("words", sa.Integer(), nullable=False),
        sa.Column("groups_by_length", sa.JSON(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_versions"),
        sa.UniqueConstraint("fingerprint", name="uq_versions_fingerprint"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "word_groups",
        sa.Column("build_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("key", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("carry", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("mask", sa.BigInteger(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("rank", sa.Integer(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
        sa.Column("hooks", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("build_id", "key", "carry", name="pk_word_groups"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "cards",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("lexicon", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("added_on", sa.Date(), nullable=False),
        sa.Column("due", sa.Double(), nullable=False),
        sa.Column("memory", sa.JSON(), nullable=False),
        sa.Column("before", sa.JSON(none_as_null=True)),
        sa.Column("reviewed_at", sa.Double()),
        sa.Column("fresh", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_cards_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_cards"),
        sa.UniqueConstraint(
            "player_id",
            "lexicon",
            "kind",
            "question",
            name="uq_cards_player_id_lexicon_kind_question",
        ),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_cards_player_id_lexicon_fresh_due", "cards", ["player_id", "lexicon", "fresh", "due"]
    )
    op.create_index(
        "ix_cards_player_id_lexicon_source_added_on",
        "cards",
        ["player_id", "lexicon", "source", "added_on"],
    )
    op.create_table(
        "lexicons",
        sa.Column("name", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("build_id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text()),
        sa.ForeignKeyConstraint(["build_id"], ["builds.id"], name="fk_lexicons_build_id"),
        sa.ForeignKeyConstraint(["version_id"], ["versions.id"], name="fk_lexicons_version_id"),
        sa.PrimaryKeyConstraint("name", name="pk_lexicons"),
        sa.UniqueConstraint("build_id", name="uq_lexicons_build_id"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "racks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("format_id", sa.Integer(), nullable=False),
        sa.Column("tiles", sa.Text(), nullable=False),
        sa.Column("alphagram", sa.Text(), nullable=False),
        sa.Column("answers", sa.JSON(), nullable=False),
        sa.Column("possible", sa.Integer(), nullable=False),
        sa.Column("common_only", sa.Boolean(), nullable=False),
        sa.Column("seats", sa.Integer(), nullable=False),
        sa.Column("public_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["format_id"], ["formats.id"], name="fk_racks_format_id"),
        sa.PrimaryKeyConstraint("id", name="pk_racks"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_racks_alphagram", "racks", ["alphagram"])
    op.create_index("ix_racks_format_id_public_at", "racks", ["format_id", "public_at"])
    op.create_table(
        "rooms",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("code", sa.Text(), nullable=False),
        sa.Column("host_id", sa.Integer(), nullable=False),
        sa.Column("host_seen_at", sa.Double(), nullable=False),
        sa.Column("format_id", sa.Integer(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(["format_id"], ["formats.id"], name="fk_rooms_format_id"),
        sa.ForeignKeyConstraint(["host_id"], ["players.id"], name="fk_rooms_host_id"),
        sa.PrimaryKeyConstraint("id", name="pk_rooms"),
        sa.UniqueConstraint("code", name="uq_rooms_code"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_rooms_host_id", "rooms", ["host_id"])
    op.create_table(
        "sessions",
        sa.Column("token_hash", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("expires_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_sessions_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("token_hash", name="pk_sessions"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_sessions_expires_at", "sessions", ["expires_at"])
    op.create_index("ix_sessions_player_id", "sessions", ["player_id"])
    op.create_table(
        "standings",
        sa.Column("player_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("format_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("board", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("period", sa.Text(), autoincrement=False, nullable=False),
        sa.Column("starts_on", sa.Date(), nullable=False),
        sa.Column("score", sa.Double(), nullable=False),
        sa.Column("games", sa.Integer(), nullable=False),
        sa.Column("game_id", sa.Integer()),
        sa.ForeignKeyConstraint(["format_id"], ["formats.id"], name="fk_standings_format_id"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_standings_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("player_id", "format_id", "board", "period", name="pk_standings"),
        sqlite_with_rowid=False,
    )
    op.create_index(
        "ix_standings_format_id_board_period_starts_on_score",
        "standings",
        ["format_id", "board", "period", "starts_on", "score"],
    )
    op.create_table(
        "dailies",
        sa.Column("day", sa.Date(), autoincrement=False, nullable=False),
        sa.Column("slot", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("format_id", sa.Integer(), nullable=False),
        sa.Column("rack_id", sa.Integer()),
        sa.Column("answer", sa.Text()),
        sa.ForeignKeyConstraint(["format_id"], ["formats.id"], name="fk_dailies_format_id"),
        sa.ForeignKeyConstraint(["rack_id"], ["racks.id"], name="fk_dailies_rack_id"),
        sa.PrimaryKeyConstraint("day", "slot", name="pk_dailies"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "games",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("format_id", sa.Integer(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("ranked", sa.Boolean(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("started_at", sa.Double(), nullable=False),
        sa.Column("deadline", sa.Double(), nullable=False),
        sa.Column("settle_at", sa.Double()),
        sa.Column("score", sa.Integer(), nullable=False),
        sa.Column("found", sa.Text(), nullable=False),
        sa.Column("entered", sa.Integer(), nullable=False),
        sa.Column("wrong", sa.Integer(), nullable=False),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.Column("rack_id", sa.Integer()),
        sa.Column("by_length", sa.JSON(none_as_null=True)),
        sa.Column("best_word", sa.Text()),
        sa.Column("best_points", sa.Integer()),
        sa.Column("matchpoints", sa.Double()),
        sa.Column("answer", sa.Text()),
        sa.Column("hard", sa.Boolean(), nullable=False),
        sa.Column("daily_slot", sa.Integer()),
        sa.Column("challenge_code", sa.Text()),
        sa.Column("challenger_id", sa.Integer()),
        sa.ForeignKeyConstraint(["format_id"], ["formats.id"], name="fk_games_format_id"),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_games_player_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["rack_id"], ["racks.id"], name="fk_games_rack_id"),
        sa.PrimaryKeyConstraint("id", name="pk_games"),
        sa.UniqueConstraint("challenge_code", name="uq_games_challenge_code"),
        sa.UniqueConstraint(
            "day", "daily_slot", "player_id", name="uq_games_day_daily_slot_player_id"
        ),
        sqlite_autoincrement=True,
    )
    op.create_index(
        "ix_games_player_id_day_daily_slot_deleted",
        "games",
        ["player_id", "day", "daily_slot", "deleted"],
    )
    op.create_index(
        "ix_games_player_id_format_id_id_matchpoints",
        "games",
        ["player_id", "format_id", "id", "matchpoints"],
    )
    op.create_index("ix_games_player_id_id", "games", ["player_id", "id"])
    op.create_index("ix_games_rack_id_player_id", "games", ["rack_id", "player_id"])
    op.create_index("ix_games_settle_at", "games", ["settle_at"])
    op.create_table(
        "room_members",
        sa.Column("room_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("player_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_room_members_player_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["room_id"], ["rooms.id"], name="fk_room_members_room_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("room_id", "player_id", name="pk_room_members"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "room_rounds",
        sa.Column("room_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("rack_id", sa.Integer(), nullable=False),
        sa.Column("starts_at", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(["rack_id"], ["racks.id"], name="fk_room_rounds_rack_id"),
        sa.ForeignKeyConstraint(
            ["room_id"], ["rooms.id"], name="fk_room_rounds_room_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("room_id", "number", name="pk_room_rounds"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_room_rounds_rack_id", "room_rounds", ["rack_id"])
    op.create_table(
        "entries",
        sa.Column("game_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("verdict", sa.Text(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.ForeignKeyConstraint(
            ["game_id"], ["games.id"], name="fk_entries_game_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("game_id", "number", name="pk_entries"),
        sqlite_with_rowid=False,
    )
