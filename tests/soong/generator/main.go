// Turns a tree's Android.bp files into a Ninja file, on standard output, with Soong's own module
// types. Soong's test fixtures stand in for the rest of an Android checkout.
//
//	generator [-old] FILE...
//
// It runs at the root of the tree, and is given every file in it. Debian's Soong is that of October
// 2020. Without -old, it gets the later rules that are in later.go.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"android/soong/android"
	"android/soong/cc"
	"android/soong/dexpreopt"
	"android/soong/genrule"
	"android/soong/java"
)

func check(errors ...error) {
	failed := false
	for _, err := range errors {
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			failed = true
		}
	}
	if failed {
		os.Exit(1)
	}
}

func newContext() *android.TestContext {
	context := android.NewTestArchContext()
	java.RegisterJavaBuildComponents(context)
	java.RegisterAppBuildComponents(context)
	java.RegisterSystemModulesBuildComponents(context)
	genrule.RegisterBuildComponents(context)
	cc.RegisterRequiredBuildComponentsForTest(context)
	dexpreopt.RegisterToolModulesForTest(context)
	context.RegisterModuleType("prebuilt_build_tool",
		android.ModuleTypeFactories()["prebuilt_build_tool"])
	context.RegisterPreSingletonType("overlay",
		android.SingletonFactoryAdaptor(java.OverlaySingletonFactory))
	context.PreArchMutators(android.RegisterDefaultsPreArchMutators)
	context.PostDepsMutators(android.RegisterOverridePostDepsMutators)
	android.RegisterPrebuiltMutators(context)
	return context
}

func main() {
	old := flag.Bool("old", false, "behave as Debian's Soong does")
	flag.Parse()
	files := map[string][]byte{}
	blueprints := []string{"Android.bp"}
	for _, path := range flag.Args() {
		files[path] = nil
		if filepath.Base(path) == "Android.bp" {
			content, err := os.ReadFile(path)
			check(err)
			files[path] = content
			blueprints = append(blueprints, path)
		}
	}
	config := java.TestConfig("out", nil, dexpreopt.BpToolModulesForTest(), files)
	dexpreopt.GlobalSoongConfigForTests(config)
	dexpreopt.SetTestGlobalConfig(config,
		dexpreopt.GlobalConfigForTests(android.PathContextForTesting(config)))

	context := newContext()
	if !*old {
		addLaterRules(context)
	}
	context.Register(config)
	_, errors := context.ParseFileList(".", blueprints)
	check(errors...)
	_, errors = context.PrepareBuildActions(config)
	check(errors...)
	check(context.WriteBuildFile(os.Stdout))
}
