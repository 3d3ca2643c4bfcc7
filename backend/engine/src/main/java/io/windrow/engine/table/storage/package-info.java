/**
 * Files on a local disk or in an object store: {@code FileTree} for folders such as exports, and the adapter through
 * which Paimon reaches S3. It knows nothing about tables, and may use Paimon's file API, the AWS SDK and {@code error}.
 */
package io.windrow.engine.table.storage;
