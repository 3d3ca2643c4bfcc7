/**
 * Tokenizers: loading those of Hugging Face, and training a byte-pair one. Kinds use it to turn text into token ids.
 * It uses {@code kind} for stored files, and no particular kind.
 */
package io.windrow.engine.tokens;
