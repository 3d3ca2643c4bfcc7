/**
 * The format {@code jsonl}: JSON objects, one on each line or in one array. It finds each column's type from the
 * values. It may use {@code contract}, {@code source}, {@code files} and {@code text}.
 */
package io.windrow.engine.formats.jsonl;
