/**
 * What CSV and JSON Lines share: opening a file of text, and turning a cell into a typed value. It may use {@code
 * contract}, {@code source} and {@code files}, and no format.
 */
package io.windrow.engine.formats.text;
