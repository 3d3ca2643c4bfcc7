/**
 * Fills a new home with a small recording, a dataset and a version when {@code windrow.demo} is set. It calls {@code
 * imports}, {@code datasets} and {@code versions} as a user would, and nothing uses it.
 */
package io.windrow.server.demo;
