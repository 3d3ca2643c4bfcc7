/**
 * Undoes imports, deletes tables, and measures and frees space. It asks {@code datasets}, {@code versions} and {@code
 * jobs} what still needs a table, and no feature uses it.
 */
package io.windrow.server.upkeep;
