import { api, body, type Problem } from './client';
import { served } from './root';

function pathOf(file: File) {
  return file.webkitRelativePath || file.name;
}

/**
 * Hidden files are not uploaded: imports ignore them, and a cloned dataset's `.git` would double the upload.
 * The metadata of a zarr array is the exception.
 */
function isHidden(file: File) {
  return pathOf(file)
    .split('/')
    .slice(1)
    .some((name) => name.startsWith('.') && name !== '.zarray');
}

/** Uploads the files and returns the source to import. An upload that does not finish is deleted. */
export async function upload(files: File[], onProgress: (bytes: number) => void, signal: AbortSignal) {
  const { id, source } = await body(api.POST('/api/v1/uploads'));
  let sent = 0;
  try {
    for (const file of files) {
      if (!isHidden(file)) {
        signal.throwIfAborted();
        await send(id, file, (bytes) => onProgress(sent + bytes), signal);
      }
      sent += file.size;
    }
  } catch (error) {
    // If this fails, the server deletes the upload after a day.
    await api.DELETE('/api/v1/uploads/{id}', { params: { path: { id } } }).catch(() => undefined);
    throw error;
  }
  const tops = new Set(files.map((file) => pathOf(file).split('/')[0]));
  return tops.size === 1 ? [source, ...tops].join('/') : source;
}

/** Sends one file with XMLHttpRequest, because `fetch` does not report upload progress. */
function send(id: string, file: File, onProgress: (bytes: number) => void, signal: AbortSignal) {
  return new Promise<void>((resolve, reject) => {
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    request.open('PUT', served(`/api/v1/uploads/${id}/files?path=${encodeURIComponent(pathOf(file))}`));
    request.setRequestHeader('Content-Type', 'application/octet-stream');
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded }) => onProgress(loaded);
    request.onloadend = () => {
      signal.removeEventListener('abort', abort);
      if (request.status === 204) {
        resolve();
      } else {
        const detail = (request.response as Problem | null)?.detail;
        reject(
          new Error(detail ?? `Sending ${pathOf(file)} broke off. Check that the server is running, then try again.`),
        );
      }
    };
    signal.addEventListener('abort', abort);
    request.send(file);
  });
}
