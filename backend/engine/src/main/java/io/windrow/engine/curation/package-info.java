/**
 * Curators' edits to a dataset (exclusions, trims and relabels), and how new edits are merged into a spec. It uses only
 * {@code spec}. What an edit does to the samples is up to the kind that offers curation.
 */
package io.windrow.engine.curation;
