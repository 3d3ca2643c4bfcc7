/**
 * Decodes a recording's messages, in ROS 1, CDR, protobuf or JSON, into one kind of tree. Both the import and the
 * alignment use it, and it uses only {@code value}.
 */
package io.windrow.engine.streams.messages;
