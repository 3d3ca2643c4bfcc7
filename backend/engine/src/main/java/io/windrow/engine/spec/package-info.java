/**
 * What every kind needs to read its spec: binding JSON to a record, noting faults beside their fields, and the parts that
 * kinds share, such as a query and splits. It uses {@code table} and {@code filter}, and knows no kind.
 */
package io.windrow.engine.spec;
