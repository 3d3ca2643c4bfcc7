import { ROOT_PATH, served } from '@/api/root';

const PAGE_KEY = 'windrow:page-before-sign-in';
const FAILURES: Partial<Record<string, string>> = {
  no_role: 'Your account has no role in Windrow. Ask an admin to give it one.',
  failed: "Single sign-on did not finish. Try again; the server's log has the cause.",
};

const message = FAILURES[new URLSearchParams(window.location.search).get('sign_in_error') ?? ''];

/** Why the provider sent the browser back without a session. */
export const providerFailure = message === undefined ? undefined : { message };

export function rememberPage() {
  if (!providerFailure) {
    sessionStorage.setItem(PAGE_KEY, window.location.pathname.slice(ROOT_PATH.length) + window.location.search);
  }
}

/** The page that the user was on before signing in. The provider always redirects to the start page. */
export function takeRememberedPage() {
  const page = sessionStorage.getItem(PAGE_KEY);
  sessionStorage.removeItem(PAGE_KEY);
  return page?.match(/^\/\w/) ? page : undefined;
}

/** Loads the start page anew, so that none of a user's data stays in this tab. */
export function forgetUser() {
  sessionStorage.clear();
  window.location.assign(served('/'));
}
