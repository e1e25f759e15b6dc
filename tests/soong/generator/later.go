package main

import "android/soong/android"

// From Android 13, a java_genrule takes `defaults` (java/genrule.go).
func javaGenruleWithDefaults() android.Module {
	module := android.ModuleTypeFactories()["java_genrule"]()
	android.InitDefaultableModule(module.(android.DefaultableModule))
	return module
}

// From Android 15 QPR2, a dependency no longer falls back on a module's only variant. A plain
// genrule has no variant, so its srcs cannot name a device's module (android/path_properties.go).
func refuseOtherVariants(ctx android.TopDownMutatorContext) {
	if ctx.ModuleType() != "genrule" {
		return
	}
	ctx.VisitDirectDeps(func(dependency android.Module) {
		if dependency.Target().Os == android.Android {
			ctx.ModuleErrorf("dependency %q missing variant", dependency.Name())
		}
	})
}

func addLaterRules(context *android.TestContext) {
	context.RegisterModuleType("java_genrule", javaGenruleWithDefaults)
	context.PostDepsMutators(func(mutators android.RegisterMutatorsContext) {
		mutators.TopDown("other_variants", refuseOtherVariants)
	})
}
