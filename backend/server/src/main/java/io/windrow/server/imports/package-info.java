/**
 * Takes uploads, lists the folders that may be imported, and runs imports as jobs. The formats themselves are in the
 * engine. It uses {@code jobs}, and knows nothing of datasets.
 */
package io.windrow.server.imports;
