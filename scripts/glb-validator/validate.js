// validate.js PROGRAM FOLDER...
// Converts each model that an *expected.json under the folders names, and gives its copy to the Khronos validator.
'use strict';

const {spawnSync} = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const validator = require('gltf-validator');

const ERROR = 0;
// What the writer keeps outside glTF's ranges, because the picture depends on it. It warns of each.
const NONSTANDARD = ['VALUE_NOT_IN_RANGE', 'ACCESSOR_NON_CLAMPED'];

function* listModels(folder) {
    for (const name of fs.readdirSync(folder).sort()) {
        const entry = path.join(folder, name);
        if (fs.statSync(entry).isDirectory()) {
            yield* listModels(entry);
        } else if (name.endsWith('expected.json')) {
            yield path.join(folder, JSON.parse(fs.readFileSync(entry, 'utf8')).file);
        }
    }
}

/** Resolves to the outcome, and the lines that explain it. */
async function check(program, model, copy) {
    const run = spawnSync(program, ['convert', '--all', model, copy], {encoding: 'utf8'});
    if (run.error) throw run.error;
    if (run.status !== 0) {
        return [run.stderr.includes('[extension-required]') ? 'unreadable' : 'failed', [run.stderr.trim()]];
    }
    const report = await validator.validateBytes(new Uint8Array(fs.readFileSync(copy)), {maxIssues: 0});
    const errors = report.issues.messages.filter(issue => issue.severity === ERROR);
    const isForced = issue => NONSTANDARD.includes(issue.code) && run.stderr.includes('value-nonstandard');
    const outcome = errors.length === 0 ? 'valid' : errors.every(isForced) ? 'forced by the source' : 'failed';
    return [outcome, errors.slice(0, 5).map(issue => `${issue.code} at ${issue.pointer}: ${issue.message}`)];
}

async function main(program, ...folders) {
    const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'maquette-'));
    const counts = {'valid': 0, 'forced by the source': 0, 'unreadable': 0, 'failed': 0};
    try {
        for (const model of folders.flatMap(folder => [...listModels(folder)])) {
            const [outcome, lines] = await check(program, model, path.join(scratch, 'copy.glb'));
            ++counts[outcome];
            if (outcome !== 'valid') console.log([`${model}: ${outcome}`, ...lines].join('\n    '));
        }
    } finally {
        fs.rmSync(scratch, {recursive: true});
    }
    console.log(Object.entries(counts).map(([outcome, count]) => `${count} ${outcome}`).join(', '));
    return counts.failed === 0 && counts.valid > 0;
}

// Node exits quietly if a promise never settles, so success is claimed only at the very end.
process.exitCode = 1;
main(...process.argv.slice(2)).then(passed => { process.exitCode = passed ? 0 : 1; }, console.error);
