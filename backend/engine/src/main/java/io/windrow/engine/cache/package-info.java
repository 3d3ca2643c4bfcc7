/**
 * Keeps column values and indexes in local, memory-mapped files, so that reading a random row is fast. Everything in it
 * can be rebuilt from the tables. It may use {@code table}, {@code media}, {@code value}, {@code job} and
 * {@code error}.
 */
package io.windrow.engine.cache;
