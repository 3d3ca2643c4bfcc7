import { UNEDITED, type AddedColumns, type Edits, type Patch } from './edits';

export interface Change {
  /** Such as "Excluded Episode 3". */
  label: string;
  patches: Patch[];
  /** The columns to add to the dataset, which the patches fill. */
  columns?: AddedColumns;
  /** Whose edit stays in a conflict, once the curator has chosen. */
  onConflict?: 'mine' | 'theirs';
}

export interface Unsaved extends Change {
  /** The key under which the change is kept in the browser's storage. */
  key: string;
}

/** An earlier release stored only the new values, as `edits`, and no author or skips. */
interface Stored extends Omit<Change, 'patches'> {
  author?: string;
  patches: (Patch | { group: unknown; edits: Partial<Edits> })[];
}

/** Keeps one curator's unsaved changes to a dataset in the browser, so that they outlive a closed page. */
export class UnsavedChanges {
  private readonly prefix: string;
  private count = 0;

  constructor(
    dataset: string,
    private readonly author: string,
  ) {
    this.prefix = `windrow:unsaved:${dataset}:`;
  }

  /** Those of another user stay where they are, so that they are never saved under the wrong name. */
  load(): Unsaved[] {
    return Object.keys(localStorage)
      .filter((key) => key.startsWith(this.prefix))
      .sort()
      .map((key) => ({ ...(JSON.parse(localStorage.getItem(key) ?? '') as Stored), key }))
      .filter(({ author = this.author }) => author === this.author)
      .map((change) => ({
        ...change,
        patches: change.patches.map((patch) =>
          'edits' in patch
            ? { group: patch.group, from: UNEDITED, to: { ...UNEDITED, ...patch.edits } }
            : { ...patch, from: { ...UNEDITED, ...patch.from }, to: { ...UNEDITED, ...patch.to } },
        ),
      }));
  }

  add({ label, patches, columns, onConflict }: Change): Unsaved {
    const key = `${this.prefix}${Date.now()}-${String(this.count++).padStart(9, '0')}`;
    try {
      localStorage.setItem(key, JSON.stringify({ label, patches, columns, onConflict, author: this.author }));
    } catch {
      // The change did not fit in the storage. The user is still warned before leaving the page with it unsaved.
    }
    return { label, patches, columns, onConflict, key };
  }

  remove({ key }: Unsaved) {
    localStorage.removeItem(key);
  }
}
