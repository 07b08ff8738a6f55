// The board's sounds. They are synthesised, so the page ships no recordings.

export type Sound = "move" | "step" | "capture" | "roll" | "rise" | "fall" | "win";

let context: AudioContext | undefined;
let muted = false;

export function setMuted(value: boolean): void {
  muted = value;
}

/** A gain that starts sharply and dies away, as a struck thing does. */
function strike(audio: AudioContext, start: number, seconds: number, volume: number): GainNode {
  const gain = new GainNode(audio, { gain: 0 });
  gain.gain.setValueAtTime(0, start);
  gain.gain.linearRampToValueAtTime(volume, start + 0.004);
  gain.gain.exponentialRampToValueAtTime(0.001, start + seconds);
  gain.connect(audio.destination);
  return gain;
}

function tone(audio: AudioContext, start: number, seconds: number, volume: number, hertz: number, end = hertz): void {
  const source = new OscillatorNode(audio, { type: "triangle" });
  source.frequency.setValueAtTime(hertz, start);
  source.frequency.exponentialRampToValueAtTime(end, start + seconds);
  source.connect(strike(audio, start, seconds, volume));
  source.start(start);
  source.stop(start + seconds);
}

/** Wood on wood: a burst of filtered noise over a low thud. */
function knock(audio: AudioContext, start: number, volume: number, hertz: number): void {
  const seconds = 0.07;
  const buffer = audio.createBuffer(1, audio.sampleRate * seconds, audio.sampleRate);
  buffer.copyToChannel(
    Float32Array.from({ length: buffer.length }, () => Math.random() * 2 - 1),
    0,
  );
  const source = new AudioBufferSourceNode(audio, { buffer });
  const filter = new BiquadFilterNode(audio, { type: "bandpass", frequency: hertz, Q: 2.5 });
  source.connect(filter).connect(strike(audio, start, seconds, volume));
  source.start(start);
  tone(audio, start, 0.09, volume / 3, hertz / 5, hertz / 8);
}

const SOUNDS: Record<Sound, (audio: AudioContext, now: number) => void> = {
  move: (audio, now) => knock(audio, now, 0.8, 1100),
  step: (audio, now) => knock(audio, now, 0.4, 1900),
  capture: (audio, now) => {
    knock(audio, now, 0.9, 1700);
    knock(audio, now + 0.05, 0.7, 850);
  },
  roll: (audio, now) => {
    for (const delay of [0, 0.06, 0.11, 0.19, 0.26, 0.36]) {
      knock(audio, now + delay, 0.5 - delay / 2, 2200 + Math.random() * 1400);
    }
  },
  rise: (audio, now) => tone(audio, now, 0.6, 0.16, 330, 990),
  fall: (audio, now) => tone(audio, now, 0.8, 0.16, 780, 160),
  win: (audio, now) => {
    for (const [index, hertz] of [523, 659, 784, 1047].entries()) {
      tone(audio, now + index * 0.11, 0.55, 0.14, hertz);
    }
  },
};

const SUSPEND_AFTER_MS = 3000;
let suspendTimer: number | undefined;

export function playSound(sound: Sound): void {
  // Browsers allow sound only once the page has been touched.
  if (muted || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  const audio = context;
  void audio.resume();
  SOUNDS[sound](audio, audio.currentTime);
  // A running context uses CPU even in silence.
  clearTimeout(suspendTimer);
  suspendTimer = setTimeout(() => void audio.suspend(), SUSPEND_AFTER_MS);
}
