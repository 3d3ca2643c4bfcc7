/**
 * Pure functions from a step to sample indices: shuffles, weighted draws, and cutting an order into batches by count
 * or by length. Stored runs replay them, so their results never change. It knows nothing of kinds or versions.
 */
package io.windrow.engine.order;
