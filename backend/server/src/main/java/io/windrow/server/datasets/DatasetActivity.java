package io.windrow.server.datasets;

/**
 * Two counters, of which one rises with every change to a dataset.
 *
 * @param marks how often the groups that are marked as kept have changed
 */
record DatasetActivity(long revision, long marks) {}
