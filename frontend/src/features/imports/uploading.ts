import { File } from 'lucide-react';
import { useSyncExternalStore } from 'react';
import { upload } from '@/api/upload';

const KEY = 'windrow:uploaded';

interface Uploading {
  /** The source of an upload that has arrived and is not imported yet. */
  source?: string;
  progress?: { sent: number; total: number; stop: () => void };
  error?: Error;
}

// This lives outside React, so an upload goes on while the user visits other pages, and is still there afterwards.
let state: Uploading = { source: sessionStorage.getItem(KEY) ?? undefined };
const listeners = new Set<() => void>();

function set(next: Uploading) {
  state = next;
  if (next.source === undefined) {
    sessionStorage.removeItem(KEY);
  } else {
    sessionStorage.setItem(KEY, next.source);
  }
  listeners.forEach((listener) => listener());
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

window.addEventListener('beforeunload', (event) => {
  if (state.progress) {
    event.preventDefault();
  }
});

export function useUploading() {
  return useSyncExternalStore(subscribe, () => state);
}

export function startUpload(files: File[]) {
  const stopping = new AbortController();
  const total = files.reduce((sum, { size }) => sum + size, 0);
  const report = (sent: number) => set({ progress: { sent, total, stop: () => stopping.abort() } });
  report(0);
  upload(files, report, stopping.signal).then(
    (source) => set({ source }),
    (error: unknown) => set(stopping.signal.aborted ? {} : { error: error as Error }),
  );
}

/** Stops offering an upload that has been imported, or that the user has replaced by another source. */
export function forgetUpload() {
  if (!state.progress) {
    set({});
  }
}
