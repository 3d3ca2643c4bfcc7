/**
 * The {@code temporal} kind: each sample is an entity at a time, with inputs from the rows known then and labels from
 * later rows. This package reads a spec, opens its indexes in the cache, draws neighbourhoods and lays out the
 * samples. It uses its sub-packages, and none of them uses it.
 */
package io.windrow.engine.temporal;
