/**
 * What long-running work needs: progress and cancellation, threads, retries, and a rule for sharing a full disk. The
 * queue of jobs belongs to the server. This package uses only {@code error}.
 */
package io.windrow.engine.job;
