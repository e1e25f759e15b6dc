// Laid over Soong's genrule package, which keeps the registration of its module types private.
package genrule

var RegisterBuildComponents = registerGenruleBuildComponents
