/**
 * Pins datasets into immutable versions, and finds, opens and deletes them. A version holds a tag on each snapshot
 * that it reads, so Paimon cannot expire it. It uses {@code datasets} and {@code jobs}; a feature that keeps versions
 * alive implements {@code VersionUser}.
 */
package io.windrow.server.versions;
