/**
 * Datasets: their editable definitions, the history of revisions, curators' marks and the files that specs name. It
 * uses the engine to check specs, and knows nothing of versions, which listen for its events.
 */
package io.windrow.server.datasets;
