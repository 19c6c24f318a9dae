// An explorer's frames, fetched in slices. explore/recording.py states the format.
import { loadScript } from "./downloads.js";

/** @typedef {{texts: string[], frames: [number, ...number[][]][]}} Content */
/** @typedef {{first: number, file: string, content?: Content, loading?: Promise<void>}} Slice */

/**
 * @param {string} file
 * @returns {Promise<Content>}
 */
async function download(file) {
  const script = await loadScript(`frames/${file}`);
  const binary = atob(/** @type {HTMLScriptElement & {frames: string}} */ (script).frames);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  const text = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(text).json();
}

export class Frames {
  /** @param {Slice[]} slices */
  constructor(slices) {
    this.slices = slices;
  }

  /**
   * The frame as {readout, panels}, or undefined while its slice is not here.
   * @param {number} number
   */
  get(number) {
    const { first, content } = this.sliceOf(number);
    if (!content) return undefined;
    const [readout, ...panels] = content.frames[number - first];
    /** @param {number} index */
    const text = (index) => content.texts[index];
    return { readout: text(readout), panels: panels.map((panel) => panel.map(text)) };
  }

  /** @param {number} number */
  sliceOf(number) {
    return this.slices.findLast((slice) => slice.first <= number) ?? this.slices[0];
  }

  /** @param {Slice} slice */
  load(slice) {
    slice.loading ??= download(slice.file)
      .then((content) => {
        slice.content = content;
      })
      .catch((error) => {
        slice.loading = undefined; // so that the next move tries again
        throw error;
      });
    return slice.loading;
  }

  /**
   * Every slice, starting with those nearest to a frame.
   * @param {number} number
   */
  async loadAround(number) {
    const here = this.slices.indexOf(this.sliceOf(number));
    /** @param {Slice} slice */
    const distance = (slice) => Math.abs(this.slices.indexOf(slice) - here);
    const [nearest, ...queue] = [...this.slices].sort((a, b) => distance(a) - distance(b));
    await this.load(nearest);
    const drain = async () => {
      for (let slice = queue.shift(); slice; slice = queue.shift()) await this.load(slice);
    };
    await Promise.all([drain(), drain(), drain()]);
  }
}
