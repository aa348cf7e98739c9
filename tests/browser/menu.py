"""Steps in the Workspace menu."""

from playwright.sync_api import expect


def open_menu(tab, part):
    tab.press("Workspace")
    return tab.press(part, "tab").get_by_role("dialog")


def close_menu(tab):
    tab.page.get_by_role("dialog").get_by_role("button", name="Close").click()
    tab.settle()


def save_view(tab, name):
    open_menu(tab, "Views and report").get_by_role("textbox", name="Name this view").fill(name)
    tab.press("Save view")
    close_menu(tab)


def open_view(tab, name):
    link = open_menu(tab, "Views and report").get_by_role("link", name=name, exact=True)
    with tab.page.expect_event("load"):
        link.click()
    tab.page.locator(".st-key-header").wait_for(state="attached")
    return tab.settle()


def export(tab):
    open_menu(tab, "Export and import")
    content = tab.download("Export the workspace").read_bytes()
    return {"name": "workspace.zip", "mimeType": "application/zip", "buffer": content}


def import_file(tab, file):
    open_menu(tab, "Export and import").locator("input[type=file]").set_input_files(file)
    expect(tab.page.get_by_text("Imported:")).to_be_visible()
    tab.settle()
