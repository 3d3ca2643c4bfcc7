import { api, body } from '@/api/client';

const CHUNK_FRAMES = 24;
const CHUNKS_AHEAD = 3;
const MOST_CHUNKS = 100;
const DECODED_AHEAD = 6;
const HEIGHT = 720;

/** A frame as a JPEG file, or the error message if it could not be read. */
type Frame = Blob | string;

/** One camera's frames of one episode. The server sends them as JPEG, so any codec plays and every step is exact. */
export class Reel {
  error?: Error;
  private readonly listeners = new Set<() => void>();
  /** The loaded chunks of frames, keyed by stride and chunk number, oldest first. */
  private readonly chunks = new Map<string, Frame[]>();
  private readonly decoded = new Map<number, Promise<ImageBitmap | string>>();
  private loading?: AbortController;
  private wanted = { position: 0, stride: 1 };

  constructor(
    private readonly version: string,
    readonly camera: string,
    private readonly episode: { firstRow: number; rows: number },
  ) {}

  /** Calls back when frames arrive or fail to. */
  subscribe(listener: () => void) {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  has(position: number) {
    return this.frameAt(position) !== undefined;
  }

  /** Loads and decodes from a position on, taking every stride-th frame. */
  want(position: number, stride: number) {
    this.wanted = { position, stride };
    for (const [other, picture] of this.decoded) {
      if (other < position - 2 * stride || other > position + DECODED_AHEAD * stride) {
        this.forget(other, picture);
      }
    }
    for (let ahead = 0; ahead <= DECODED_AHEAD; ahead++) {
      void this.picture(position + ahead * stride);
    }
    this.loadNext();
  }

  /** Undefined until the frame has arrived. */
  picture(position: number) {
    const frame = this.frameAt(position);
    if (frame !== undefined && !this.decoded.has(position)) {
      const picture = typeof frame === 'string' ? Promise.resolve(frame) : createImageBitmap(frame).catch(String);
      this.decoded.set(position, picture);
    }
    return this.decoded.get(position);
  }

  /** Fetches the first frames, so that they are in the browser's cache. */
  preload(stride: number, signal: AbortSignal) {
    this.fetchChunk(stride, 0, signal).catch(() => undefined);
  }

  retry() {
    this.error = undefined;
    this.listeners.forEach((listener) => listener());
  }

  release() {
    this.loading?.abort();
    this.loading = undefined;
    this.decoded.forEach((picture, position) => this.forget(position, picture));
  }

  private forget(position: number, picture: Promise<ImageBitmap | string>) {
    this.decoded.delete(position);
    void picture.then((bitmap) => typeof bitmap !== 'string' && bitmap.close());
  }

  private frameAt(position: number) {
    const within = (stride: number) =>
      this.chunks.get(`${stride}:${Math.floor(position / stride / CHUNK_FRAMES)}`)?.[
        (position / stride) % CHUNK_FRAMES
      ];
    return within(1) ?? within(this.wanted.stride);
  }

  /** Loads one chunk at a time, so that dragging along the timeline does not queue up requests. */
  private loadNext() {
    const { position, stride } = this.wanted;
    const chunks = Math.ceil(this.episode.rows / stride / CHUNK_FRAMES);
    const current = Math.floor(position / stride / CHUNK_FRAMES);
    const missing = Array.from({ length: CHUNKS_AHEAD + 1 }, (_, ahead) => (current + ahead) % chunks).find(
      (chunk) => !this.chunks.has(`${stride}:${chunk}`),
    );
    if (missing === undefined || this.loading || this.error) {
      return;
    }
    const { signal } = (this.loading = new AbortController());
    void this.fetchChunk(stride, missing, signal)
      .then((frames) => {
        this.chunks.set(`${stride}:${missing}`, frames);
        [...this.chunks.keys()].slice(0, -MOST_CHUNKS).forEach((oldest) => this.chunks.delete(oldest));
      })
      .catch((error: unknown) => (this.error = signal.aborted ? this.error : (error as Error)))
      .finally(() => {
        if (!signal.aborted) {
          this.loading = undefined;
          this.listeners.forEach((listener) => listener());
          this.loadNext();
        }
      });
  }

  private async fetchChunk(stride: number, chunk: number, signal: AbortSignal): Promise<Frame[]> {
    const position = chunk * CHUNK_FRAMES * stride;
    const count = Math.min(CHUNK_FRAMES, Math.ceil((this.episode.rows - position) / stride));
    const query = { column: this.camera, first: this.episode.firstRow + position, count, step: stride, height: HEIGHT };
    const call = api.GET('/api/v1/versions/{id}/pictures', {
      params: { path: { id: this.version }, query },
      parseAs: 'stream',
      signal,
    });
    await body(call);
    return (await (await call).response.formData()).getAll('frame');
  }
}
