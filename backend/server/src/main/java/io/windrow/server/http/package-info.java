/**
 * What all routes share: strict JSON, paging, problem documents, proxy headers and serving the UI. It may use {@code
 * settings}, {@code secrets} and {@code postgres}, and no feature.
 */
package io.windrow.server.http;
