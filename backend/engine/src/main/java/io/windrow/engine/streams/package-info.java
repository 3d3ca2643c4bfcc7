/**
 * What a curator asks of a table of streams before pinning: its topics, a first alignment, and a camera's latency. The
 * packages below hold the table's layout, its messages and the alignment itself, and do not use this one.
 */
package io.windrow.engine.streams;
