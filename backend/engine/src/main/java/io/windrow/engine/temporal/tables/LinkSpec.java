package io.windrow.engine.temporal.tables;

import io.windrow.engine.table.Column;

/** A foreign key. */
public record LinkSpec(String name, int number, TableSpec from, Column column, TableSpec to) {
    /** One step of a path. It goes to the referenced row or, if it is reversed, to the referencing rows. */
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
