/**
 * The tables and links of a spec, their indexes, and row sets, which walk the links within a window of time. It uses
 * {@code arrays} and {@code scalars}.
 */
package io.windrow.engine.temporal.tables;
