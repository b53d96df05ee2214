// Enter selects the first option, so Select2 must list the typed text after the existing values.
django.jQuery.fn.select2.defaults.set("insertTag", (options, newTag) => options.push(newTag));
