/**
 * The queue of long work, kept in PostgreSQL and shared by all replicas, with leases, progress and cancelling. A
 * feature adds a type of job by implementing {@code JobHandler}. This package uses no feature.
 */
package io.windrow.server.jobs;
