import { api, ApiError, body } from '@/api/client';
import { inverse } from './edits';
import { UnsavedChanges, type Change, type Unsaved } from './storage';

/** A change that the server will not take as it is. It waits for the curator, and later changes go on without it. */
export interface Refusal {
  change: Unsaved;
  error: Error;
  isConflict: boolean;
}

interface State {
  saved: Change[];
  unsaved: Unsaved[];
  /** Why the server cannot be reached just now. */
  error?: Error;
  refused: Refusal[];
  undo: Change[];
  redo: Change[];
}

const RETRY_MS = 3000;

/** Saves a dataset's edits in order, and keeps what undo and redo need. */
export class EditQueue {
  private state: State;
  private readonly listeners = new Set<() => void>();
  private saving?: Promise<void>;
  private retry?: number;

  constructor(
    private readonly dataset: string,
    private readonly storage: UnsavedChanges,
    private readonly onAnswered: (hadConflict: boolean) => void,
  ) {
    this.state = { saved: [], unsaved: storage.load(), refused: [], undo: [], redo: [] };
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

  make(change: Change) {
    this.enqueue(change, { undo: [...this.state.undo, change], redo: [] });
  }

  /** Undoes the last change, and returns it. */
  undo(): Change | undefined {
    const { undo, redo } = this.state;
    const change = undo.at(-1);
    if (change) {
      this.enqueue(
        { label: `Undone: ${change.label}`, patches: inverse(change.patches) },
        { undo: undo.slice(0, -1), redo: [...redo, change] },
      );
    }
    return change;
  }

  redo(): Change | undefined {
    const { undo, redo } = this.state;
    const change = redo.at(-1);
    if (change) {
      this.enqueue(change, { undo: [...undo, change], redo: redo.slice(0, -1) });
    }
    return change;
  }

  discard(refusal: Refusal) {
    this.storage.remove(refusal.change);
    this.update({ refused: this.state.refused.filter((other) => other !== refusal) });
  }

  /** Sends a refused change again. Whoever wins its conflicts, the rest of it is saved. */
  resend(refusal: Refusal, onConflict?: Change['onConflict']) {
    const { label, patches, columns } = refusal.change;
    this.discard(refusal);
    this.enqueue({ label: onConflict === 'theirs' ? 'Kept the other edit' : label, patches, columns, onConflict }, {});
  }

  /** Resolves once the server has every change. */
  async save() {
    await this.send();
    if (this.state.refused.length > 0) {
      throw new Error('Some of your edits are not saved. Decide on them first; they are listed above the episodes.');
    }
  }

  saveSoon() {
    // Any error is in the state already.
    this.send().catch(() => undefined);
  }

  private async send() {
    while (this.state.unsaved.length > 0) {
      this.saving ??= this.saveFirst().finally(() => (this.saving = undefined));
      await this.saving;
    }
  }

  private enqueue(change: Change, history: Partial<Pick<State, 'undo' | 'redo'>>) {
    this.update({ ...history, unsaved: [...this.state.unsaved, this.storage.add(change)] });
    this.saveSoon();
  }

  private async saveFirst() {
    const first = this.state.unsaved[0] as Unsaved;
    clearTimeout(this.retry);
    try {
      const edits = { changes: first.patches, columns: first.columns, on_conflict: first.onConflict };
      await body(api.POST('/api/v1/datasets/{name}/edits', { params: { path: { name: this.dataset } }, body: edits }));
    } catch (error) {
      if (
        error instanceof ApiError &&
        (error.isTransient || error.problem.status === 401 || error.problem.status >= 500)
      ) {
        this.update({ error });
        this.retry = window.setTimeout(() => this.saveSoon(), RETRY_MS);
        throw error;
      }
      this.refuse(first, error as Error);
      return;
    }
    this.storage.remove(first);
    // Where the other edit stayed, only the server knows what the change came to.
    const saved = first.onConflict === 'theirs' ? { ...first, patches: [] } : first;
    this.update({ saved: [...this.state.saved, saved], unsaved: this.state.unsaved.slice(1), error: undefined });
    this.onAnswered(first.onConflict !== undefined);
  }

  private refuse(change: Unsaved, error: Error) {
    const isConflict = error instanceof ApiError && error.problem.code === 'EDIT_CONFLICT';
    this.update({
      refused: [...this.state.refused, { change, error, isConflict }],
      unsaved: this.state.unsaved.slice(1),
      undo: this.state.undo.filter(({ patches }) => patches !== change.patches),
      error: undefined,
    });
    this.onAnswered(true);
  }

  private update(changes: Partial<State>) {
    this.state = { ...this.state, ...changes };
    this.listeners.forEach((listener) => listener());
  }
}
