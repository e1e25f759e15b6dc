// `gradle assembleRelease` compiles with the stored rules.
// `gradle hotsetUpdate` merges what is in profiles/, and records the result under HEAD.
plugins {
    id("com.android.application") version "9.0.0"
    id("dev.hotset")
}

android {
    namespace = "com.example.shop"
    compileSdk = 36
    buildTypes.getByName("release").isMinifyEnabled = true
}

hotset {
    minNewMethodsPercent = 10
    targets.register("release") {
        fresh.from("profiles")
        emit.put("dm", "app-release.dm")
    }
}
