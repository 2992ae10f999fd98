// Talking to the JSON routes.

const TIMEOUT = 4000;
const RETRY = 200;

export class Refusal extends Error {
  constructor({ error, fields }, status) {
    super(error);
    this.fields = fields ?? {};
    this.passing = !status || status >= 500; // worth sending again
  }
}

// A GET, or with a body a POST.
export async function api(path, body, timeout = 30000) {
  let response, answer;
  try {
    const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
    response = await fetch(`/api/${path}`, { ...post, signal: AbortSignal.timeout(timeout) });
    answer = await response.json();
  } catch {
    throw new Refusal({ error: "No connection to the server." });
  }
  if (!response.ok) throw new Refusal(answer, response.status);
  return answer;
}

export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

// For calls that are safe to repeat: tries until the server gives a real answer.
export async function insist(path, body, { signal, onwait } = {}) {
  for (let tries = 0; ; tries++) {
    try {
      return await api(path, typeof body === "function" ? body() : body, TIMEOUT);
    } catch (refusal) {
      if (!refusal.passing || signal?.aborted) throw refusal;
      onwait?.(refusal);
      await sleep(tries < 25 ? RETRY : 5 * RETRY);
    }
  }
}

// The server knows a repeat by its number, so each page counts from a start of its own.
let lastNumber = 1e6 + Math.floor(Math.random() * 1e9);
export const nextNumber = () => ++lastNumber;
