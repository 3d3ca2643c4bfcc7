import { api, ApiError, body } from '@/api/client';
import { toRequest, type Patch } from './edits';

export interface Change {
  /** Such as "Excluded Episode 3". */
  label: string;
  patches: Patch[];
}

interface Step extends Change {
  back: Patch[];
}

interface Unsaved extends Change {
  /** The key under which the change is kept in the browser's storage. */
  key: string;
}

interface State {
  saved: Change[];
  unsaved: Unsaved[];
  /** Why the first unsaved change is not saved. */
  error?: Error;
  undo: Step[];
  redo: Step[];
}

const RETRY_MS = 3000;

/**
 * Saves a dataset's edits in order. Each waits in the browser's storage until the server has it, so it outlives a
 * failed save and a closed page.
 */
export class EditQueue {
  private state: State;
  private readonly listeners = new Set<() => void>();
  private saving?: Promise<void>;
  private retry?: number;
  private readonly prefix: string;

  constructor(
    private readonly dataset: { id: string; name: string },
    private readonly onSaved: () => void,
  ) {
    this.prefix = `windrow:unsaved:${dataset.id}:`;
    const unsaved = Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix))
      .sort()
      .map((key) => ({ ...(JSON.parse(localStorage.getItem(key) ?? '') as Change), key }));
    this.state = { saved: [], unsaved, undo: [], redo: [] };
    window.addEventListener('beforeunload', (event) => {
      if (this.state.unsaved.length > 0) {
        event.preventDefault();
      }
    });
    this.saveSoon();
  }

  readonly snapshot = () => this.state;

  readonly subscribe = (listener: () => void) => {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  };

  make(step: Step) {
    this.enqueue(step, { undo: [...this.state.undo, step], redo: [] });
  }

  /** Undoes the last change, and returns it. */
  undo(): Change | undefined {
    const { undo, redo } = this.state;
    const step = undo.at(-1);
    if (step) {
      this.enqueue(
        { label: `Undone: ${step.label}`, patches: step.back },
        { undo: undo.slice(0, -1), redo: [...redo, step] },
      );
    }
    return step;
  }

  redo(): Change | undefined {
    const { undo, redo } = this.state;
    const step = redo.at(-1);
    if (step) {
      this.enqueue(step, { undo: [...undo, step], redo: redo.slice(0, -1) });
    }
    return step;
  }

  /** Gives up on the change that cannot be saved, and goes on with the others. */
  discardFirst() {
    const [first, ...unsaved] = this.state.unsaved;
    if (first && !this.saving) {
      localStorage.removeItem(first.key);
      const undo = this.state.undo.filter(({ patches }) => patches !== first.patches);
      this.update({ unsaved, undo, error: undefined });
      this.saveSoon();
    }
  }

  /** Resolves once the server has every change. */
  async save() {
    while (this.state.unsaved.length > 0) {
      this.saving ??= this.saveFirst().finally(() => (this.saving = undefined));
      await this.saving;
    }
  }

  saveSoon() {
    // `save` has already put any error into the state.
    this.save().catch(() => undefined);
  }

  private enqueue({ label, patches }: Change, history: Pick<State, 'undo' | 'redo'>) {
    const count = this.state.saved.length + this.state.unsaved.length;
    const key = `${this.prefix}${Date.now()}-${String(count).padStart(9, '0')}`;
    try {
      localStorage.setItem(key, JSON.stringify({ label, patches }));
    } catch {
      // The change did not fit in the storage. The user is still warned before leaving the page with it unsaved.
    }
    this.update({ ...history, unsaved: [...this.state.unsaved, { label, patches, key }] });
    this.saveSoon();
  }

  private async saveFirst() {
    const first = this.state.unsaved[0] as Unsaved;
    clearTimeout(this.retry);
    try {
      const request = { params: { path: { name: this.dataset.name } }, body: toRequest(first.patches) };
      await body(api.POST('/api/v1/datasets/{name}/edits', request));
    } catch (error) {
      this.update({ error: error as Error });
      if (error instanceof ApiError && (error.isTransient || error.problem.status === 401)) {
        this.retry = window.setTimeout(() => this.saveSoon(), RETRY_MS);
      }
      throw error;
    }
    localStorage.removeItem(first.key);
    this.update({ saved: [...this.state.saved, first], unsaved: this.state.unsaved.slice(1), error: undefined });
    this.onSaved();
  }

  private update(changes: Partial<State>) {
    this.state = { ...this.state, ...changes };
    this.listeners.forEach((listener) => listener());
  }
}
