// A room, for a player or for the projector. It polls the server, which holds all the state.
import { api, insist, sleep } from "./api.js";
import { WORDS, button, chip, copyBox, el, fill, liveLine, say, section, table, tileRow } from "./dom.js";
import { definitions } from "./result.js";
import { countdown, playRound } from "./round.js";

const POLL = 700;

export default async function (root, page) {
  const { code, projector } = page.data;
  const [title, stage, controls, standings, after] = [el("h3"), el("div"), el(".actions"), el("div"), el(".review")];
  const notice = liveLine();
  const drawn = new Map();
  let scene, sceneStop;

  // Redraws a part only when what it shows has changed, so focus and selections stay.
  function draw(node, facts, view) {
    const key = JSON.stringify(facts);
    if (drawn.get(node) !== key) fill(node, view());
    drawn.set(node, key);
  }

  const act = (path, body = {}) =>
    api(`rooms/${code}/${path}`, body).then(show, (refusal) => say(notice, refusal.message, "bad"));

  function show(room) {
    const { phase, number } = room;
    const live = phase === "countdown" || phase === "playing";
    const plays = room.joined && !projector;
    const next = `${number} ${live ? `live ${plays} ${plays || phase}` : phase}`;
    if (scene && number < parseInt(scene)) return; // an answer that was overtaken
    const progress = phase === "lobby" ? `${page.data.lexicon ?? ""}, ${room.rounds} × ${room.seconds} s` : phase === "over" ? "final" : `round ${number} of ${room.rounds}`;
    title.textContent = `Room ${code} · ${progress}`;
    if (next !== scene) {
      scene = next;
      sceneStop?.abort();
      sceneStop = new AbortController();
      if (phase === "lobby") fill(stage, page.data.is_host || projector ? invitation(page.data) : el(".ready", {}, el("p.total", {}, "You are in.")));
      else if (live) (plays ? playLive : watchLive)(room, sceneStop.signal);
      else fill(stage, tileRow(room.tiles, "small"));
    }
    draw(controls, [room.can_start, room.joined, phase, number], () => buttons(room));
    draw(standings, [room.standings, room.players, phase], () => standingsView(room));
    draw(after, room.review ?? null, () => room.review && reviewView(room.review));
    if (projector) fitScreen(root, [standings, after]);
  }

  function buttons(room) {
    const waiting = room.phase === "lobby" || room.phase === "review";
    return [
      room.can_start && button(`Start round ${room.number + 1}`, () => act("start", { number: room.number + 1 }), "primary"),
      waiting && !room.can_start && el("p.quiet", {}, "Waiting for ", el("bdi", {}, room.host), " to start the round."),
      !room.joined && !projector && room.phase !== "over" && button("Join as a player", () => act("join")),
      waiting && !projector && page.data.is_host && el("a.button.plain", { href: `${page.data.link}&projector=1`, target: "_blank" }, "Projector view"),
      room.phase === "over" && el("p.winner", {}, winners(room)),
    ];
  }

  async function getReady(room, signal) {
    if (room.starts_in <= 0) return;
    await new Promise((go) => {
      const clock = countdown(room.starts_in, room.starts_in, signal, go);
      fill(stage, el(".ready", {}, el("p.quiet", {}, "Get ready"), clock.number));
    });
  }

  async function playLive(room, signal) {
    await getReady(room, signal);
    // Just at the start, the server may be a moment behind us; near the end, we are too late.
    for (let tries = 0; tries < 10 && !signal.aborted; tries++) {
      try {
        const round = await insist(`rooms/${code}/rack`, {}, { signal });
        if (signal.aborted) return;
        await playRound(stage, round, signal, { canEnd: false });
        break;
      } catch {
        await sleep(100);
      }
    }
    if (!signal.aborted) fill(stage, el(".ready", {}, el("p.quiet", {}, "Time! Counting the words…")));
  }

  function watchLive(room, signal) {
    if (!room.tiles) return getReady(room, signal);
    const clock = countdown(room.seconds + room.starts_in, room.seconds, signal);
    fill(stage, el(".status", {}, clock.number), clock.bar, tileRow(room.tiles));
  }

  page.signal.addEventListener("abort", () => sceneStop?.abort());
  root.classList.toggle("pr-projector", projector);
  const joinLine = projector && el("p.quiet.centred", {}, "Join at ", el("b", WORDS, page.data.link));
  fill(root, title, joinLine, el(".room", {}, el("div", {}, stage, controls, notice), standings, after));
  let joins = page.data.signed_in && !page.data.is_host && !projector;
  while (!page.signal.aborted) {
    const asked = performance.now();
    try {
      const room = await api(`rooms/${code}`, null, 4000);
      if (notice.dataset.kind === "warn") say(notice, "");
      show(room);
      if (joins && !room.joined && room.phase !== "over") await act("join");
      joins = false;
      if (room.phase === "over") await sleep(5 * POLL);
    } catch {
      say(notice, "Reconnecting…", "warn");
    }
    await sleep(POLL - (performance.now() - asked));
  }
}

// Nobody scrolls a projector: the page grows with the screen, and long lists shrink until they fit.
function fitScreen(root, lists) {
  root.style.zoom = Math.min(innerWidth / 1180, innerHeight / 660);
  for (const list of lists) {
    let zoom = (list.style.zoom = 1);
    while (zoom > 0.5 && list.getBoundingClientRect().bottom > innerHeight - 8) list.style.zoom = zoom -= 0.05;
  }
}

function invitation({ code, link, qr, local_only, needs_code, projector }) {
  return el(".invitation", {},
    el("img", { src: qr, alt: "QR code of the room's link" }),
    el("div", {},
      el("p.quiet", {}, "Scan to join, or open Rooms and type"),
      el("p.code", WORDS, code),
      needs_code && el("p.quiet", {}, "New players also need the club code."),
      !projector && copyBox(link, "Room link"),
      local_only && el("p.quiet", {}, "This address works on this computer only. For phones, serve with --host 0.0.0.0 and open this page at the computer's network address.")));
}

function winners(room) {
  const first = room.standings.filter((line) => line.rank === 1).map((line) => line.name);
  return first.length ? `${first.join(" and ")} ${first.length > 1 ? "share the win" : "wins"}` : "Nobody played";
}

function standingsView(room) {
  if (room.phase === "lobby") {
    return section(`Players: ${room.players}`, el(".chips", {}, room.standings.map((line) => chip(line.name, null, line.you ? "found" : "plain"))));
  }
  const rows = room.standings.map((line) => Object.assign([line.rank, line.name, line.score, line.total], { own: line.you }));
  return section("Standings", table(["#", "Player", "Round", "Total"], rows));
}

function reviewView({ best, unique }) {
  const finders = (word) => el("b", {}, word.finders ? `Found by ${word.finders}. ` : "");
  return [
    section("Best words", definitions(best.map((word) => ({ ...word, found: word.finders > 0 })), finders)),
    unique.length > 0 && section("Only one player found", table(["Player", "Words"], unique.map(({ name, words }) => [name, words.join(" ")]))),
  ];
}
