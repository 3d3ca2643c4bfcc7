/**
 * Makes a request with an {@code Idempotency-Key} take effect once, by storing its answer in the transaction that
 * does its work. Features write through {@code Writes} to join that transaction. It may use {@code http}, {@code
 * postgres} and {@code settings}.
 */
package io.windrow.server.idempotency;
