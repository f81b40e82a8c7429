title: Why K-means converges
author: the lloydlab contributors
copyright: "2027"
only_build_toc_files: true
# only_build_toc_files does not look inside dot-folders such as .venv.
exclude_patterns: [".*", "**/.*", venv, node_modules, build, src, tests, docs, benchmarks, "*.md"]

execute:
  execute_notebooks: force
  timeout: 300
  stderr_output: warn

parse:
  myst_enable_extensions: [colon_fence, dollarmath, deflist]

# Left empty, both are taken from GitHub Actions or from the git remote.
repository:
  url: ""
  branch: ""

launch_buttons:
  binderhub_url: https://mybinder.org
  notebook_interface: jupyterlab

html:
  favicon: src/book_extension/static/favicon.svg
  extra_footer: Text under <a href="https://creativecommons.org/licenses/by/4.0/">CC BY 4.0</a>. Code under the MIT licence.

latex:
  latex_engine: pdflatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: lloydlab.tex

sphinx:
  extra_extensions:
    - sphinx_proof
    - sphinx_exercise
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
  recursive_update: true
  local_extensions:
    book_extension: src
  config:
    language: en
    html_use_index: false
    html_domain_indices: false
    html_theme_options:
      use_fullscreen_button: false  # it does nothing on an iPhone; each figure has its own
      navbar_persistent: []  # or the theme adds a second search bar
      back_to_top_button: false  # on a phone it covers the exercises, and takes their taps
      navigation_with_keys: false  # the arrow keys belong to the sliders
    myst_heading_anchors: 2
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    nb_kernel_rgx_aliases: {".*": python3}  # VS Code saves a chapter with the reader's own kernel name
    nb_merge_streams: true
    nb_render_markdown_format: myst
    autodoc_typehints: none
    napoleon_use_ivar: true
    nitpick_ignore_regex: [["py:class", "(numpy|matplotlib|collections)\\..*|.*\\.(Array|Number|Reseeding|Case|Step|Snapshot|Part)"]]
    latex_domain_indices: false
    latex_elements:
      fncychap: ""
      printindex: ""
      tableofcontents: \setcounter{tocdepth}{0}\renewcommand{\contentsname}{Contents}\sphinxtableofcontents\markboth{}{}\section*{Introduction}\emph{Each figure is one frame of a figure on the website. Solutions are at the back.}\par
      papersize: a4paper
      extraclassoptions: openany,oneside
