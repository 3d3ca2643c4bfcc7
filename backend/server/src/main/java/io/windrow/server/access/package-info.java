/**
 * Decides who may call what: API tokens, browser sessions, sign-in through an OpenID provider, and the role that each
 * route names with {@code @Needs}. It may use {@code http}, {@code secrets} and {@code startup}, and no feature.
 */
package io.windrow.server.access;
