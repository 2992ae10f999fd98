// A round's entries, numbered and sent again until the server has them. They outlive a reload.
import { insist, nextNumber } from "./api.js";

const BATCH = 50;

export class Outbox {
  constructor(roundId, { onanswer, onwait, onrefusal }) {
    Object.assign(this, { roundId, onanswer, onwait, onrefusal, key: `primerack-outbox-${roundId}` });
    this.waiting = JSON.parse(sessionStorage.getItem(this.key) ?? "[]");
    this.flush();
  }

  add(text) {
    this.waiting.push({ number: nextNumber(), text });
    this.store();
    this.flush();
  }

  // Resolves when nothing is waiting.
  flush() {
    this.sending ??= this.send().finally(() => {
      this.sending = null;
      if (this.waiting.length) this.flush();
    });
    return this.sending;
  }

  async send() {
    while (this.waiting.length) {
      try {
        const batch = () => ({ entries: this.waiting.slice(0, BATCH) });
        const answer = await insist(`rounds/${this.roundId}/entries`, batch, { onwait: this.onwait });
        const done = new Set(answer.verdicts.map((verdict) => verdict.number));
        this.waiting = this.waiting.filter((entry) => !done.has(entry.number));
        this.onanswer(answer);
      } catch (refusal) {
        this.waiting = [];
        this.onrefusal(refusal);
      }
      this.store();
    }
  }

  store() {
    if (this.waiting.length) sessionStorage.setItem(this.key, JSON.stringify(this.waiting));
    else sessionStorage.removeItem(this.key);
  }
}
