pluginManagement {
    repositories {
        mavenLocal() // or wherever you published gradle-glue/
        google()
        mavenCentral()
    }
}

dependencyResolutionManagement {
    repositories {
        google()
        mavenCentral()
    }
}

rootProject.name = "shop"
include(":app")
