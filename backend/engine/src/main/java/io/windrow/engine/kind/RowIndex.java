package io.windrow.engine.kind;

import io.windrow.engine.batch.BatchSource;
import io.windrow.engine.table.Column;
import java.util.BitSet;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Relates a version's samples, groups and rows. A row is known by its number among the version's rows, counted from 0. */
public interface RowIndex {
    /** A cache key for a column. It is equal for versions that have the same rows and values there, whatever their windows. */
    String identity(String column);

    /** The number of the row that a sample is built around. */
    long anchorOf(long sample);

    /** The row's id in its Paimon table. */
    long rowId(long row);

    /** Groups are numbered in the order of {@link SampleSet#groups}. */
    int groupOfSample(long sample);

    long firstRow(int group);

    /** How many rows before the group's own its windows may reach, in a split by time. */
    long contextRows(int group);

    List<Column> tableColumns();

    /** Reads any column of the table, with the edits, whether or not the samples have it. */
    BatchSource anyColumn(String name);

    /** The rows whose stored values match a SQL condition. An {@link IllegalArgumentException} says what is wrong with it. */
    BitSet matching(String where);

    /** The names of the group key's columns, and then of the order key. */
    List<String> keys();

    /** The changes to the spec that keep only the windows around some row ids. */
    ObjectNode around(List<Long> rowIds);
}
