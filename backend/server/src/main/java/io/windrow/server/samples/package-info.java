/**
 * Serves a version's samples by index, as Arrow, JSON or pictures. It opens versions through {@code versions}, and
 * stores nothing.
 */
package io.windrow.server.samples;
