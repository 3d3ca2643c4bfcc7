package io.windrow.engine.temporal.tables;

import io.windrow.engine.table.Column;

/** A foreign key. */
public record LinkSpec(String name, int number, TableSpec from, Column column, TableSpec to) {
    /** Along a link to the referenced row, or against it to the referencing ones. */
    public record Step(LinkSpec link, boolean isReverse) {
        public TableSpec source() {
            return isReverse ? link.to : link.from;
        }

        public TableSpec target() {
            return isReverse ? link.from : link.to;
        }

        public String name() {
            return (isReverse ? "~" : "") + link.name;
        }
    }
}
