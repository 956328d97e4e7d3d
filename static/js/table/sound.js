// Short synthesised sounds and vibration, behind one mute that is remembered.
import { toast } from "../notices.js";
import { stored } from "../storage.js";
import { byId, on, room } from "./dom.js";

// Each note is [start in seconds, pitch, pitch at its end, length, volume].
const SOUNDS = {
  turn: [[0, 660, 660, 0.12, 0.15], [0.11, 880, 880, 0.2, 0.15]],
  card: [[0, 260, 120, 0.06, 0.1]],
  deal: [0, 0.08, 0.16, 0.24, 0.32].map((start) => [start, 300, 140, 0.05, 0.08]),
  tap: [[0, 900, 1400, 0.09, 0.2]],
  wrong: [[0, 200, 110, 0.3, 0.25]],
  boink: [[0, 160, 620, 0.12, 0.3], [0.12, 620, 330, 0.22, 0.25]],
  token: [[0, 1320, 1320, 0.07, 0.12], [0.07, 1760, 1760, 0.2, 0.12]],
  call: [[0, 523, 523, 0.14, 0.2], [0.15, 784, 784, 0.3, 0.2]],
  reveal: [523, 659, 784, 1047].map((pitch, n) => [n * 0.1, pitch, pitch, 0.2, 0.15]),
  made: [[0, 784, 784, 0.1, 0.2], [0.1, 784, 784, 0.1, 0.2], ...[784, 1047, 1319].map((pitch) => [0.22, pitch, pitch, 0.7, 0.14])],
  caught: [[0, 392, 370, 0.22, 0.25], [0.22, 349, 330, 0.22, 0.25], [0.44, 311, 196, 0.6, 0.25]],
  notice: [[0, 520, 520, 0.12, 0.1]],
};
const BUZZES = { turn: [60], tap: [25], wrong: [40, 40, 40], boink: [30, 30, 90], call: [90], made: [40, 40, 40, 40, 140], caught: [260] };

let audio = null;
const preference = stored("localStorage", "muted");
let muted = preference.get() ?? false;

function play(name) {
  if (muted) return;
  // While something with `data-hushes` is in view, the sounds are made elsewhere.
  const isHushed = room.querySelector("[data-hushes]")?.offsetParent;
  const mayBuzz = (audio || navigator.userActivation?.hasBeenActive) && !("noBuzz" in room.dataset);
  if (mayBuzz && BUZZES[name] && (!isHushed || name === "turn")) navigator.vibrate?.(BUZZES[name]);
  if (isHushed || audio?.state !== "running") return;
  for (const [delay, from, to, length, volume] of SOUNDS[name] ?? []) {
    const start = audio.currentTime + delay;
    const tone = new OscillatorNode(audio, { type: "triangle" });
    const level = new GainNode(audio);
    tone.frequency.setValueAtTime(from, start).exponentialRampToValueAtTime(to, start + length);
    level.gain.setValueAtTime(volume, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(level).connect(audio.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}

const paint = () => byId("mute")?.setAttribute("aria-pressed", muted);

// Browsers allow sound and vibration only after a first press.
document.addEventListener("click", ({ isTrusted }) => isTrusted && wake(), true);
document.addEventListener("keydown", ({ key }) => key.length === 1 && wake(), true);

/** Its promise waits for as long as the browser holds sound back. */
export function wake() {
  return window.AudioContext && (audio ??= new AudioContext()).resume();
}

room.addEventListener("click", ({ target }) => {
  if (target.id !== "mute") return;
  muted = !muted;
  preference.set(muted);
  toast(muted ? gettext("Sound and vibration are off.") : gettext("Sound and vibration are on."));
  paint();
});

on("frame", ({ cues }) => {
  paint();
  for (const name of new Set(cues.map((cue) => cue.sound))) play(name);
});
on("sound", ({ name }) => play(name));
on("turn", () => play("turn"));
