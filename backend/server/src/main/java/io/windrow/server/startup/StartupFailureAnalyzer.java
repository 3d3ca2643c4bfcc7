package io.windrow.server.startup;

import io.windrow.engine.error.WindrowException;
import java.sql.SQLException;
import org.flywaydb.core.api.FlywayException;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.BeanCreationException;
import org.springframework.boot.diagnostics.FailureAnalysis;
import org.springframework.boot.diagnostics.FailureAnalyzer;
import org.springframework.core.Ordered;
import org.springframework.core.annotation.Order;

/** Turns the failures that an operator can mend into a few lines. */
@Order(Ordered.HIGHEST_PRECEDENCE)
class StartupFailureAnalyzer implements FailureAnalyzer {
    @Override
    public @Nullable FailureAnalysis analyze(Throwable failure) {
        FailureAnalysis general = null;
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof StartupException known) {
                return new FailureAnalysis(known.getMessage(), known.action(), known);
            }
            if (cause instanceof WindrowException known) {
                return new FailureAnalysis(known.detail(), null, known);
            }
            if (cause instanceof SQLException database) {
                return new FailureAnalysis(
                        "The database cannot be used: " + database.getMessage(),
                        "Check spring.datasource.url, spring.datasource.username and spring.datasource.password,"
                                + " and that the user may create tables.",
                        database);
            }
            if (cause instanceof BeanCreationException bean && "warehouse".equals(bean.getBeanName())) {
                return new FailureAnalysis(
                        "The Paimon catalog cannot be opened: "
                                + bean.getMostSpecificCause().getMessage(),
                        "Check the windrow.catalog.* settings.",
                        bean);
            }
            if (cause instanceof FlywayException) {
                general = new FailureAnalysis(
                        "The database's schema cannot be brought up to date: " + cause.getMessage(),
                        "Give Windrow an empty database or schema, or the one that it used before.",
                        cause);
            }
        }
        return general;
    }
}
