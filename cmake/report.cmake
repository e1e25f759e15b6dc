# The report's page is kept as HTML, CSS and JavaScript, and embedded as arrays of bytes.
set(page_folder ${PROJECT_SOURCE_DIR}/src/commands/report/page)
set(page_source "#include \"commands/report/assets.h\"\n")

# embed_page_files(NAME FILE...) defines hs_report_NAME as the files, one after another.
function(embed_page_files name)
    set(bytes "")
    foreach(file IN LISTS ARGN)
        file(READ ${page_folder}/${file} digits HEX)
        string(REGEX REPLACE "(..)" "0x\\1," digits "${digits}")
        string(APPEND bytes "${digits}\n")
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page_folder}/${file})
    endforeach()
    string(APPEND page_source "static const unsigned char ${name}[] = {\n${bytes}};\n"
           "const hs_text hs_report_${name} = {(const char *)${name}, sizeof ${name}};\n")
    set(page_source "${page_source}" PARENT_SCOPE)
endfunction()

embed_page_files(markup page.html)
embed_page_files(style page.css)
embed_page_files(script dom.js model.js names.js query.js address.js notices.js verdict.js
                 history.js squarify.js treemap.js ranking.js story.js list.js main.js)

file(GENERATE OUTPUT generated/report_assets.c CONTENT "${page_source}")
target_sources(hotset_library PRIVATE ${PROJECT_BINARY_DIR}/generated/report_assets.c)
