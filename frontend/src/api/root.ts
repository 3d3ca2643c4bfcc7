/** The path prefix that a proxy adds, such as /windrow, or ''. It is read from this script's own URL. */
export const ROOT_PATH = import.meta.env.DEV ? '' : new URL(import.meta.url).pathname.replace(/\/assets\/[^/]*$/, '');

/** Adds the proxy's prefix to one of the server's paths, such as a URL in a response. */
export function served(path: string) {
  return ROOT_PATH + path;
}

/** The server's full address, for the commands and code that users copy. */
export function serverUrl() {
  return window.location.origin + ROOT_PATH;
}
