/**
 * Turns windows of numbers into what a policy is trained on: relative, normalised, padded. It checks a spec's steps, fits
 * their statistics, and describes both in a document from which a robot can undo them. It may use {@code stats}, the
 * contract and the ground packages.
 */
package io.windrow.engine.transform;
