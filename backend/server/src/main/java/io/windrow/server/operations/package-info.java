/**
 * What an operator watches: Prometheus metrics and the warehouse's health check. It reads the engine's counters and
 * the job queue, and nothing uses it.
 */
package io.windrow.server.operations;
