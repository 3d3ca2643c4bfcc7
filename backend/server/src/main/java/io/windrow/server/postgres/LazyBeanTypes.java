package io.windrow.server.postgres;

import org.springframework.beans.factory.FactoryBean;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.stereotype.Component;

/**
 * Tells Spring the types of the repositories and of their mapping context, which are built only when first used.
 * Otherwise every search for beans by type asks their factories under Spring's lock, and can deadlock with a thread
 * that is building one.
 */
@Component
class LazyBeanTypes implements BeanFactoryPostProcessor {
    @Override
    public void postProcessBeanFactory(ConfigurableListableBeanFactory beans) {
        for (String name : beans.getBeanDefinitionNames()) {
            BeanDefinition definition = beans.getBeanDefinition(name);
            Class<?> made = definition.getResolvableType().as(FactoryBean.class).resolveGeneric(0);
            if (definition.isLazyInit() && made != null) {
                definition.setAttribute(FactoryBean.OBJECT_TYPE_ATTRIBUTE, made);
            }
        }
    }
}
