/**
 * What the workbench draws: a version's groups as a gallery, its rows as plots and pictures, and guesses at how tables link. It
 * reads a version of any kind through the contract in {@code kind}, and stores nothing.
 */
package io.windrow.engine.browse;
