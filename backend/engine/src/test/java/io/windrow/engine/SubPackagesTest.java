package io.windrow.engine;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideOutsideOfPackages;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds {@code table} and {@code media} to the layout that their package-info files describe. */
class SubPackagesTest {
    private static final JavaClasses ENGINE = new ClassFileImporter()
            .withImportOption(new ImportOption.DoNotIncludeTests())
            .importPackages("io.windrow.engine");

    @ParameterizedTest
    @ValueSource(strings = {"table", "media"})
    void subPackagesFormNoCycle(String top) {
        slices().matching("io.windrow.engine." + top + ".(*)..")
                .should()
                .beFreeOfCycles()
                .check(ENGINE);
    }

    @Test
    void onlyTableUsesItsInternalPackages() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..engine.table..")
                .should()
                .dependOnClassesThat(resideInAPackage("..engine.table.*..")
                        .and(resideOutsideOfPackages("..table.convert", "..table.storage")))
                .check(ENGINE);
    }

    @Test
    void onlyMediaUsesItsSubPackages() {
        noClasses()
                .that()
                .resideOutsideOfPackage("..engine.media..")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..engine.media.*..")
                .check(ENGINE);
    }
}
