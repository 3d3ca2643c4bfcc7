/**
 * Small tools for Paimon's values and types: JSON in both directions, sortable keys, digests, dates and periods. Stored
 * versions depend on the keys, digests and period numbers, so those must never change. It uses no other package of the
 * engine.
 */
package io.windrow.engine.value;
